import "slickgrid/dist/styles/css/slick-alpine-theme.css";
import { SlickGrid } from "slickgrid";
import { offer } from "../rig/offer";

const COLUMNS = [
  { id: "title", field: "title", name: "Title", width: 200 },
  { id: "duration", field: "duration", name: "Duration", width: 160 },
  { id: "done", field: "done", name: "Complete", width: 160 },
] as const;

offer({
  rows(root) {
    root.innerHTML = '<h2>Tasks</h2><div id="grid" class="slick-container" style="width:600px;height:500px"></div>';
    const tasks = Array.from({ length: 300 }, (_, i) => ({
      title: `Task ${i + 1}`,
      duration: `${(i % 9) + 2} days`,
      done: `${(i * 37) % 100}%`,
    }));
    const grid = new SlickGrid("#grid", tasks, [...COLUMNS], {
      enableCellNavigation: true,
      enableColumnReorder: false,
    });
    return () => ({
      rows: [grid.getColumns().map(({ name }) => name), ...grid.getData<typeof tasks>().map(Object.values)],
      moved: grid.getViewport().top !== 0,
    });
  },
});
