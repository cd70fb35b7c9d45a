import { Alert, Loading } from "../../components/feedback";
import { usePolicy } from "../../state/policy";
import { Grants } from "./grants";
import { OwnLimits } from "./limits";
import { SecondOpinion } from "./opinion";
import { Secrets } from "./secrets";
import { CarefulSites, SiteList } from "./sites";

/** The cards of Settings that the panel and the admin page share. */
export function SafetySettings() {
  const { policy, error, edit } = usePolicy();
  if (!policy) return error ? <Alert>{error}</Alert> : <Loading />;
  return (
    <>
      <Grants />
      <Secrets />
      <SecondOpinion policy={policy} edit={edit} />
      <OwnLimits policy={policy} edit={edit} />
      <CarefulSites policy={policy} edit={edit} />
      <SiteList policy={policy} edit={edit} list="block" />
      <SiteList policy={policy} edit={edit} list="allow" />
    </>
  );
}
