import { passingMessage } from "../rig/passing";

export default [passingMessage("message")];
