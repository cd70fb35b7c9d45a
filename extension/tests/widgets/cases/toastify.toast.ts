import { passingMessage } from "../rig/passing";

export default [passingMessage("toast")];
