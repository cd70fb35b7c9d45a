import { extractsAll } from "../rig/extraction";

export default [extractsAll("scrolling body")];
