/** The inline part of the Streamlit component. It loads the real code and keeps one instance. */

export default async function mount(component) {
  const { data, parentElement: parent } = component;
  const page = location.origin + location.pathname.replace(/\/?$/, "/");
  parent.gridworld ??= import(new URL(data.script, page).href).then(({ KINDS }) => new KINDS[data.kind](parent));
  const instance = await parent.gridworld;
  instance.update(component);
  return () => {
    if (!parent.isConnected) instance.close();
  };
}
