/** The inline part of the Streamlit component. It loads the real modules and keeps one instance. */

export default async function mount(component) {
  const { data, parentElement: parent } = component;
  const page = location.origin + location.pathname.replace(/\/?$/, "/");
  const address = (name) => new URL(`gridworld/web/${data.stamp}/${name}`, page).href;

  async function load() {
    // Naming every module up front saves the browser from finding them one import at a time.
    const styled = data.preload.map((name) => {
      const link = Object.assign(document.createElement("link"), { href: address(name) });
      link.rel = name.endsWith(".css") ? "stylesheet" : "modulepreload";
      document.head.append(link);
      return link.rel === "stylesheet" && new Promise((resolve) => link.addEventListener("load", resolve));
    });
    const [module] = await Promise.all([import(address(data.module)), ...styled]);
    return new module[data.name](parent);
  }

  parent.gridworld ??= load();
  const instance = await parent.gridworld;
  instance.update(component);
  return () => {
    if (!parent.isConnected) instance.close();
  };
}
