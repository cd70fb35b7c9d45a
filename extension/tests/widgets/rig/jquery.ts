// Plug-ins look for jQuery on the window, so this is imported before them.
import $ from "jquery";

Object.assign(window, { jQuery: $, $ });

export default $;
