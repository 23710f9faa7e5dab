// Runs the library off the page's thread, so that no input can freeze the page.

import init, { Library } from "./library/playground.js";

init().then(
  () => {
    const library = new Library();
    /** @param {MessageEvent<[keyof import("./protocol.js").Methods, unknown[]]>} event */
    self.onmessage = ({ data: [method, operands] }) => {
      self.postMessage(JSON.parse(Reflect.apply(library[method], library, operands)));
    };
    self.postMessage("ready");
  },
  (error) => self.reportError(error),
);
