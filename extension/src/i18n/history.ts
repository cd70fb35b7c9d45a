import type { Catalogue } from "./language";

export const history = {
  "history.empty": ["No chats yet", "Nenhuma conversa ainda", "Pas encore de discussion"],
  "history.empty.hint": [
    "Give Errand a goal, and the chat is kept here.",
    "Dê um objetivo ao Errand, e a conversa fica guardada aqui.",
    "Donnez un objectif à Errand, et la discussion sera gardée ici.",
  ],
  "history.start": ["Start a chat", "Começar uma conversa", "Commencer une discussion"],
  "history.search": ["Search your chats", "Buscar nas conversas", "Chercher dans les discussions"],
  "history.noMatch": [
    "No chat has those words",
    "Nenhuma conversa tem essas palavras",
    "Aucune discussion ne contient ces mots",
  ],
  "history.noMatch.hint": [
    "Try fewer. Titles, goals and answers are searched.",
    "Tente com menos palavras. A busca cobre títulos, objetivos e respostas.",
    "Essayez avec moins de mots. La recherche porte sur les titres, les objectifs et les réponses.",
  ],
  "history.options": ["Options for {title}", "Opções de {title}", "Options de {title}"],
  "history.rename": ["Rename", "Renomear", "Renommer"],
  "history.export": ["Export as {format}", "Exportar como {format}", "Exporter en {format}"],
  "history.export.failed": ["The export failed", "A exportação falhou", "L’export a échoué"],
  "history.delete": ["Delete", "Excluir", "Supprimer"],
  "history.delete.title": ["Delete “{title}”?", "Excluir “{title}”?", "Supprimer « {title} » ?"],
  "history.delete.hint": [
    "Its steps, tables and screenshots go with it, from Activity too. Memories and workflows stay.",
    "Os passos, as tabelas e as capturas vão junto, inclusive da Atividade. As memórias e os fluxos ficam.",
    "Ses étapes, tableaux et captures disparaissent aussi, y compris de l’Activité. Les souvenirs et les procédures restent.",
  ],
} as const satisfies Catalogue;
