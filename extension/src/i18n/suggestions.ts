import type { Catalogue } from "./language";

export const suggestions = {
  "suggest.mail.summary": [
    "Summarise the mail on this page",
    "Resuma os e-mails desta página",
    "Résume les e-mails de cette page",
  ],
  "suggest.mail.waiting": [
    "Which messages need my answer?",
    "Quais mensagens esperam minha resposta?",
    "Quels messages attendent ma réponse ?",
  ],
  "suggest.mail.reply": [
    "Draft a reply, without sending it",
    "Rascunhe uma resposta, sem enviar",
    "Rédige une réponse, sans l’envoyer",
  ],
  "suggest.repository.explain": ["What does this project do?", "O que este projeto faz?", "Que fait ce projet ?"],
  "suggest.repository.install": ["How is it installed?", "Como ele é instalado?", "Comment l’installer ?"],
  "suggest.repository.issues": [
    "List its latest open issues",
    "Liste as últimas issues abertas",
    "Liste ses derniers tickets ouverts",
  ],
  "suggest.results.best": [
    "Compare the first five results",
    "Compare os cinco primeiros resultados",
    "Compare les cinq premiers résultats",
  ],
  "suggest.results.table": [
    "Extract the results as a table",
    "Extraia os resultados em uma tabela",
    "Extrais les résultats en tableau",
  ],
  "suggest.product.facts": [
    "What does it cost, and is it in stock?",
    "Quanto custa, e há em estoque?",
    "Quel est son prix, et est-il en stock ?",
  ],
  "suggest.product.reviews": ["What do its reviews say?", "O que dizem as avaliações?", "Que disent les avis ?"],
  "suggest.article.summary": ["Summarise this article", "Resuma este artigo", "Résume cet article"],
  "suggest.article.figures": [
    "List its main facts and figures",
    "Liste os principais fatos e números",
    "Liste ses principaux faits et chiffres",
  ],
  "suggest.form.explain": [
    "What does this form ask for?",
    "O que este formulário pede?",
    "Que demande ce formulaire ?",
  ],
  "suggest.form.fill": [
    "Fill in this form, without sending it",
    "Preencha este formulário, sem enviar",
    "Remplis ce formulaire, sans l’envoyer",
  ],
  "suggest.table.extract": ["Extract this table", "Extraia esta tabela", "Extrais ce tableau"],
  "suggest.table.notice": [
    "What stands out in this table?",
    "O que se destaca nesta tabela?",
    "Que retenir de ce tableau ?",
  ],
} as const satisfies Catalogue;
