import { extractsAll } from "../rig/extraction";

export default [extractsAll("data grid")];
