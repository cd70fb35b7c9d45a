import { useEffect } from "react";
import { CopyField } from "../components/copy-field";
import { Loading } from "../components/feedback";
import { Doorway } from "../components/layout";
import { mount } from "../components/mount";
import { Retry } from "../components/retry";
import { t } from "../i18n";
import { useHash } from "../lib/route";
import { LogIn, SetUp } from "./entry";
import { checkSession, takeSetupSecret, useSession } from "./session";
import { Shell } from "./shell";

function Admin() {
  const { stage, setupSecret, error } = useSession();
  const hash = useHash();
  useEffect(() => void checkSession(), []);
  if (hash.startsWith("#pair=")) {
    return (
      <Doorway title={t("code.title")} intro={t("code.intro")}>
        <CopyField label={t("pair.code")} value={location.href} />
      </Doorway>
    );
  }
  if (stage === "setup" || (setupSecret && stage !== "unknown")) return <SetUp />;
  if (stage === "in") return <Shell />;
  if (stage === "login") return <LogIn />;
  return <Doorway title="Errand">{error ? <Retry error={error} onRetry={checkSession} /> : <Loading />}</Doorway>;
}

takeSetupSecret();
addEventListener("hashchange", takeSetupSecret);
mount(<Admin />);
