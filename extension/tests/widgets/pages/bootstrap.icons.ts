import "bootstrap/dist/css/bootstrap.css";
import "@fortawesome/fontawesome-free/css/all.css";
import "material-icons/iconfont/filled.css";
import { offer } from "../rig/offer";

function toolbar(root: HTMLElement, contents: Record<string, string>): () => string[] {
  const pressed: string[] = [];
  for (const [key, innerHTML] of Object.entries(contents)) {
    const button = Object.assign(document.createElement("button"), { className: "btn btn-light", innerHTML });
    root.appendChild(button).addEventListener("click", () => pressed.push(key));
  }
  return () => pressed;
}

offer({
  "font awesome": (root) =>
    toolbar(root, {
      edit: '<i class="fa-solid fa-fw fa-pen"></i>',
      print: '<i class="fa-solid fa-fw fa-lg fa-print text-primary"></i>',
    }),
  ligatures: (root) =>
    toolbar(root, {
      balance: '<span class="material-icons">account_balance_wallet</span> Balance',
      cart: '<span class="material-icons">shopping_cart</span>',
    }),
});
