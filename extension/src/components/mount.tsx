import "../styles.css";
import { Component, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { language, t } from "../i18n";
import { keepPressesSteady } from "../lib/steady-press";
import { followPerson } from "../state/person";
import { Doorway } from "./layout";
import { Retry } from "./retry";

class Boundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <Doorway title="Errand">
        <Retry error={t("crashed")} onRetry={() => location.reload()} />
      </Doorway>
    );
  }
}

export function mount(app: ReactNode): void {
  document.documentElement.lang = language.tag;
  keepPressesSteady();
  followPerson();
  createRoot(document.body.appendChild(document.createElement("div"))).render(<Boundary>{app}</Boundary>);
}
