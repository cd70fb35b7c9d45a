// A page can steer what a model writes, so Markdown becomes React elements, never HTML, and nothing in it loads.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { createElement, Fragment, memo, type ReactNode } from "react";
import { Sideways } from "./sideways";

export const Markdown = memo(({ text }: { text: string }) => <div className="markdown">{renderText(text)}</div>);

/** Nesting deep enough to overflow the stack must not take the chat down. */
function renderText(text: string): ReactNode {
  try {
    return renderAll(Lexer.lex(text));
  } catch {
    return <p className="whitespace-pre-line">{text}</p>;
  }
}

/** A position is a fit key here, since a streamed text only grows at its end. */
function inOrder(nodes: ReactNode[]): ReactNode {
  return nodes.map((node, position) => createElement(Fragment, { key: position }, node));
}

function renderAll(tokens: Token[]): ReactNode {
  return inOrder((tokens as MarkedToken[]).map(render));
}

function render(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return <p className="whitespace-pre-line">{renderAll(token.tokens)}</p>;
    case "heading":
      return createElement(token.depth <= 2 ? "h3" : "h4", null, renderAll(token.tokens));
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return createElement(token.type, null, renderAll(token.tokens));
    case "br":
    case "hr":
      return createElement(token.type);
    case "code":
      return (
        <Sideways as="pre">
          <code>{token.text}</code>
        </Sideways>
      );
    case "codespan":
      return <code>{token.text}</code>;
    case "list": {
      const items = inOrder(token.items.map(render));
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "list_item":
      return <li>{renderAll(token.tokens)}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return (
        <Sideways>
          <table className="w-full">
            <thead>{row("th", token.header)}</thead>
            <tbody>{inOrder(token.rows.map((cells) => row("td", cells)))}</tbody>
          </table>
        </Sideways>
      );
    case "link":
      return link(token.href, renderAll(token.tokens));
    case "image":
      return link(token.href, token.text || token.href);
    case "text":
      return token.tokens ? renderAll(token.tokens) : decode(token.text);
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}

function row(tag: "th" | "td", cells: Tokens.TableCell[]): ReactNode {
  const rendered = cells.map(({ align, tokens }) =>
    createElement(tag, { style: { textAlign: align ?? undefined } }, renderAll(tokens)),
  );
  return <tr>{inOrder(rendered)}</tr>;
}

function link(written: string, label: ReactNode): ReactNode {
  const href = decode(written);
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return label;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  );
}

const entities = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0" }));

function decode(text: string): string {
  return text.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi, (whole, code?: string, name = "") =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (entities.get(name) ?? whole),
  );
}
