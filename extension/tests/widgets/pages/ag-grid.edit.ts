import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { offer } from "../rig/offer";

ModuleRegistry.registerModules([AllCommunityModule]);

offer({
  cell(root) {
    const rowData = [
      { item: "Kettle", shelf: "North" },
      { item: "Teapot", shelf: "South" },
    ];
    root.style.height = "300px";
    createGrid(root, { rowData, columnDefs: [{ field: "item" }, { field: "shelf", editable: true }] });
    return () => rowData.map(({ shelf }) => shelf);
  },
});
