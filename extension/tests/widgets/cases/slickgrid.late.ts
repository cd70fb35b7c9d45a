import { extractsAll } from "../rig/extraction";

export default [extractsAll("rows")];
