package risk

import (
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/words"
)

// Likeness is what two names of a control say of whether it still does the same.
type Likeness int

// The likenesses.
const (
	Contrary  Likeness = iota // one says something that the other does not
	Unrelated                 // they do not tell
	Alike
)

// Each line holds words that stand for one another, in English, Portuguese, French, Spanish and German.
var (
	synonyms = groups(`
		save submit apply update store keep ok done confirm salvar guardar gravar aplicar enregistrer sauvegarder valider speichern
		add create new put register adicionar criar novo ajouter creer anadir agregar crear hinzufugen erstellen
		search find look go buscar pesquisar procurar rechercher chercher suchen
		continue next proceed continuar seguinte continuer suivant siguiente weiter
		edit change modify editar alterar modifier bearbeiten
		open view show see abrir ver ouvrir voir afficher offnen anzeigen
		basket cart bag carrinho panier carrito cesta warenkorb`)
	// telling words change what a control does, so both names must have the same of them.
	telling = groups(`
		no not never don dont without nao sem non ne pas sans sin nicht kein ohne
		cancel abort close dismiss cancelar fechar annuler fermer cerrar abbrechen
		reset clear limpar redefinir reinitialiser limpiar zurucksetzen leeren
		undo revert restore desfazer restaurar retablir deshacer ruckgangig
		back previous voltar anterior retour precedent volver zuruck
		delete erase trash destroy purge excluir apagar eliminar supprimer effacer borrar loschen
		remove discard drop remover descartar retirer quitar entfernen verwerfen
		reject decline deny refuse rejeitar recusar refuser rejeter rechazar ablehnen
		approve accept allow aprovar aceitar approuver accepter aprobar aceptar genehmigen
		disable deactivate off stop pause desativar parar desactiver arreter desactivar deaktivieren
		enable activate start ativar iniciar activer activar aktivieren
		archive arquivar archiver archivar archivieren
		block ban mute hide spam report bloquear ocultar bloquer masquer sperren
		publish share publicar compartilhar publier partager compartir veroffentlichen teilen
		forward transfer encaminhar transferer reenviar weiterleiten
		all every everything todos todas tudo tous toutes tout todo alle
		draft rascunho brouillon borrador entwurf
		later schedule depois agendar tard planifier despues spater
		copy duplicate another copia copiar duplicar copier dupliquer kopieren
		preview test previa apercu vorschau
		skip ignore pular ignorar ignorer omitir uberspringen
		and then e et y und
		out logout sair deconnexion salir abmelden`)
	fillerWords = strings.Fields(`the a an to on in of my your this it now o os um uma ao de le la les un une au el al der die das`)
	negations   = []string{"un", "dis", "de", "des", "non", "in", "ab"}
)

// groups maps each word to the first of its line.
func groups(lines string) map[string]string {
	heads := map[string]string{}
	for line := range strings.Lines(lines) {
		members := strings.Fields(line)
		for _, word := range members {
			heads[word] = members[0]
		}
	}
	return heads
}

// Compare judges a control's new name against its old one.
func Compare(old, now string) Likeness {
	before, after := senseOf(old), senseOf(now)
	concern := func(name string) Concern { return Click(browser.Element{Role: "button", Name: name}, "") }
	switch {
	case concern(old) != concern(now), adds(before, after), adds(after, before):
		return Contrary
	case len(before) > 0 && len(after) > 0 && (within(before, after) || within(after, before)):
		return Alike
	}
	return Unrelated
}

func senseOf(name string) (sense []string) {
	for word := range strings.FieldsSeq(words.Plain(name)) {
		switch {
		case synonyms[word] != "":
			sense = append(sense, synonyms[word])
		case telling[word] != "":
			sense = append(sense, telling[word])
		case !slices.Contains(fillerWords, word):
			sense = append(sense, word)
		}
	}
	return sense
}

// adds reports whether a name has a telling word, a number or a negation that the other lacks.
func adds(name, other []string) bool {
	return slices.ContainsFunc(name, func(word string) bool {
		negates := slices.ContainsFunc(negations, func(prefix string) bool {
			rest, has := strings.CutPrefix(word, prefix)
			return has && (slices.Contains(other, rest) || slices.Contains(other, synonyms[rest]))
		})
		return !slices.Contains(other, word) && (telling[word] != "" || strings.ContainsAny(word, "0123456789") || negates)
	})
}

// within also asks for the same first word, which is the verb: "List" is not "Add to list".
func within(part, whole []string) bool {
	return part[0] == whole[0] && !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(whole, word) })
}
