import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "../../src/components/markdown";

const html = (text: string) => renderToStaticMarkup(<Markdown text={text} />);

test.each([
  ["**a** _b_ ~~c~~ `<d>`", "<strong>a</strong> <em>b</em> <del>c</del> <code>&lt;d&gt;</code>"],
  ["3. a\n4. b", '<ol start="3"><li>a</li><li>b</li></ol>'],
  ["- [x] a\n  - b", "<li>☑ a<ul><li>b</li></ul></li>"],
  ["| a |\n|--:|\n| 1 |", '<td style="text-align:right">1</td>'],
  ["```\nnot closed &amp; yet", "><code>not closed &amp;amp; yet</code></pre>"],
  ["R&amp;D &#233; &#x41; &constructor; \\*", "R&amp;D é A &amp;constructor; *"],
  [
    "[a](https://a.test/?b=1&amp;c)",
    'href="https://a.test/?b=1&amp;c" title="https://a.test/?b=1&amp;c" target="_blank" rel="noopener noreferrer"',
  ],
])("renders %j", (text, wanted) => expect(html(text)).toContain(wanted));

test.each([
  "<script>alert(1)</script>",
  'a <img src="https://a.test/x" onerror="alert(1)"> b',
  '<iframe src="https://a.test"></iframe>',
  '<link rel="prefetch" href="https://a.test">',
  "[a](javascript:alert(1))",
  "[a](&#106;avascript:alert(1))",
  "<javascript:alert(1)>",
  "[a](data:text/html,b)",
  "[a](chrome://settings)",
  "[a](//a.test)",
  "[a](#/settings)",
  "![a](data:image/png;base64,AAAA)",
  "[a][b]\n\n[b]: javascript:alert(1)",
])("leaves only text of %j, however much of it has streamed in", (text) => {
  for (let length = 1; length <= text.length; length++) {
    expect(html(text.slice(0, length)).replace(/<a href="https:\/\/[^>]*>/g, "")).not.toMatch(
      /<(?!\/|div class="markdown">|p )/,
    );
  }
});

test("an image becomes a link, which loads nothing until it is clicked", () => {
  const rendered = html("![chart](https://a.test/secret.png)");
  expect(rendered).toMatch(/<a href="https:\/\/a.test\/secret.png".*>chart<\/a>/);
  expect(rendered).not.toMatch(/<img|<link|src=/);
});

test("endless nesting is shown as text", () => {
  expect(html(`${">".repeat(20_000)} deep`)).toContain("&gt; deep");
});
