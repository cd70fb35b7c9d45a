import { useRoute } from "../lib/route";
import { Log } from "./activity/log";
import { TaskPage } from "./activity/task-page";

/** The log of actions, and at "#/activity/ID" a task's page. */
export function Activity() {
  const { item } = useRoute();
  return item ? <TaskPage key={item} id={item} /> : <Log />;
}
