import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { PlainKey } from "../i18n";

/** An entry of a shell's navigation, shown at "#/" and its path. */
export interface View {
  path: string;
  label: PlainKey;
  icon: LucideIcon;
  content: ComponentType;
}
