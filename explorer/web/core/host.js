/**
 * What the stage needs of the page that it is mounted on.
 *
 * @typedef {object} Host
 * @property {(request: any, signal?: AbortSignal) => AsyncIterable<any>} ask the replies of `answer` in
 *   protocol.py. It throws Unreachable if they stop short, and the signal drops the work.
 * @property {() => Promise<any>} loadPlotly
 * @property {{get: () => string, set: (theme: string) => void}} [theme] system, light or dark
 * @property {boolean} editable false for a replay, which has no Python behind it
 */

export class Unreachable extends Error {}

/** @type {Promise<any> | null} */
let plotly = null;

/** plotly.js takes a while to parse, so it is fetched only once a chart is wanted. */
export function plotlyFrom(/** @type {URL} */ address) {
  plotly ??= new Promise((resolve) => {
    const retry = () => {
      plotly = null;
      resolve(plotlyFrom(address));
    };
    const script = Object.assign(document.createElement("script"), { src: address.href });
    script.onload = () => resolve(Reflect.get(window, "Plotly"));
    script.onerror = () => setTimeout(retry, 1000);
    document.head.append(script);
  });
  return plotly;
}
