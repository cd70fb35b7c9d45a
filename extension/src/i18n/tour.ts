import type { Catalogue } from "./language";

export const tour = {
  tour: ["Tour", "Apresentação", "Visite guidée"],
  "tour.ask": ["Say what you need", "Diga do que precisa", "Dites ce qu’il vous faut"],
  "tour.ask.hint": [
    "Errand reads, clicks and types in the tab beside this panel, logged in as you. Chrome shows a debugging bar while it works.",
    "O Errand lê, clica e digita na aba ao lado deste painel, com o seu login. O Chrome mostra uma barra de depuração enquanto ele trabalha.",
    "Errand lit, clique et écrit dans l’onglet voisin, avec votre session. Chrome affiche une barre de débogage pendant qu’il travaille.",
  ],
  "tour.control": ["You stay in charge", "Quem manda é você", "Vous gardez la main"],
  "tour.control.hint": [
    "It asks before it pays, deletes or carries data to another site. The mode, under your goal, says what else. Add a word or press Stop at any time.",
    "Ele pergunta antes de pagar, excluir ou levar dados a outro site. O modo, abaixo do objetivo, define o resto. Acrescente algo ou pare quando quiser.",
    "Il demande avant de payer, de supprimer ou d’emporter des données ailleurs. Le mode, sous l’objectif, règle le reste. Ajoutez un mot ou arrêtez-le à tout moment.",
  ],
  "tour.replay": ["Once is enough", "Uma vez basta", "Une fois suffit"],
  "tour.replay.hint": [
    "A finished job becomes a workflow that runs again with no model. Keep it under Workflows, and give it a time under Schedules.",
    "Uma tarefa concluída vira um fluxo, que roda de novo sem modelo. Guarde-o em Fluxos e marque um horário em Agendamentos.",
    "Une tâche réussie devient une procédure, rejouable sans modèle. Gardez-la dans Procédures, et fixez son heure dans Planifications.",
  ],
  "tour.place": ["{at} of {all}", "{at} de {all}", "{at} sur {all}"],
  "tour.next": ["Next", "Avançar", "Suivant"],
  "tour.finish": ["Get started", "Começar", "Commencer"],
  "tour.skip": ["Skip the tour", "Pular a apresentação", "Passer la visite"],
  "tour.again": ["Show the tour", "Ver a apresentação", "Revoir la visite"],
} as const satisfies Catalogue;
