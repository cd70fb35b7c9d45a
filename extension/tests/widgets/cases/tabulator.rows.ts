import { extractsAll } from "../rig/extraction";

export default [extractsAll("equal rows"), extractsAll("wide")];
