// Tells what sort of page is in front, by rules. Nothing of it leaves the browser.

export type PageKind = "mail" | "repository" | "results" | "product" | "article" | "form" | "table";

const MAIL =
  /^(mail|webmail|outlook)\.|^(app\.)?(fastmail|hey|tuta)\.com$|^(www\.)?icloud\.com\/mail|\/(roundcube|webmail|owa)(\/|$)/;
const REPOSITORY =
  /^(www\.)?(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)\/(?!(settings|orgs|topics|users|marketplace|explore|dashboard|notifications|search)\/)[^/]+\/[^/]+/;
const SEARCH_PARAMETERS = ["q", "query", "search", "search_query", "k", "s", "keyword", "keywords", "_nkw", "wd"];

export function kindsOfAddress(address: string): PageKind[] {
  const { hostname, pathname, searchParams } = new URL(address);
  if (MAIL.test(hostname) || MAIL.test(hostname + pathname)) return ["mail"];
  if (REPOSITORY.test(hostname + pathname)) return ["repository"];
  return SEARCH_PARAMETERS.some((name) => searchParams.get(name)) ? ["results"] : [];
}

/** Runs in the page, so it may use nothing from outside itself. */
export function kindsOfContent(): PageKind[] {
  const shown = (selector: string, root: ParentNode = document) =>
    [...root.querySelectorAll<HTMLElement>(selector)].filter((el) => el.checkVisibility());
  const declared = [
    document.querySelector("meta[property='og:type']")?.getAttribute("content"),
    ...[...document.querySelectorAll("[itemtype]")].map((el) => el.getAttribute("itemtype")),
    ...[...document.querySelectorAll("script[type='application/ld+json']")].flatMap(
      (script) => script.textContent?.match(/"@type"\s*:\s*"\w+/g) ?? [],
    ),
  ].join(" ");
  const buy = /add to (cart|basket|bag)|buy now|adicionar (ao carrinho|à sacola)|comprar agora|ajouter au panier/i;
  const buyButtons = shown("button, input[type=submit]").filter((el) =>
    buy.test(`${el.textContent} ${el.getAttribute("value")}`),
  );
  const prose = shown("p").reduce(
    (sum, { textContent }) => sum + (textContent.length > 140 ? textContent.length : 0),
    0,
  );
  const fields =
    "input:not([type=hidden], [type=search], [type=submit], [type=button], [type=checkbox], [type=radio]), textarea, select";
  const holds: [PageKind, boolean][] = [
    ["product", /\bproduct\b/i.test(declared) || (buyButtons.length > 0 && buyButtons.length <= 2)],
    ["article", prose > (/article|blogposting/i.test(declared) ? 500 : 1500)],
    ["form", shown(fields).length >= 3],
    [
      "table",
      shown("table:not([role=presentation]), [role=grid], [role=table]").some(
        (table) => table.querySelector("th, [role=columnheader]") && shown("tr, [role=row]", table).length >= 4,
      ),
    ],
  ];
  return holds.filter(([, so]) => so).map(([kind]) => kind);
}

const WORTH_CAPTURING =
  /^((mail|drive|docs|calendar|keep)\.google\.com|outlook\.(live|office|office365)\.com|(github|gitlab|stackoverflow|trello|linkedin)\.com|notion\.(so|com)|linear\.app|app\.slack\.com|mail\.proton\.me|.+\.(atlassian\.net|sharepoint\.com|wikipedia\.org))$/;

/** Where the panel offers automatic capture. The Memory view switches it on for any site. */
export const isWorthCapturing = (host: string, kinds: PageKind[]): boolean =>
  WORTH_CAPTURING.test(host) || kinds.includes("mail") || kinds.includes("repository");
