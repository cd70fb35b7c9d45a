package risk

import (
	"regexp"
	"strings"

	"errand/internal/words"
)

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// plainKey is plain for an attribute, such as cardNumber.
func plainKey(key string) string { return plain(camelHump.ReplaceAllString(key, "$1 $2")) }

// plain writes a name as the patterns below expect it: folded words with single spaces.
func plain(text string) string {
	return strings.Join(words.Split(words.Fold(text)), " ")
}

// anywhere matches whole words. Each argument holds one language: English, Portuguese, French, Spanish, German.
func anywhere(languages ...string) *regexp.Regexp {
	return regexp.MustCompile(`(^| )(` + strings.Join(languages, "|") + `)( |$)`)
}

// leading matches what a name begins with, as an order does. German puts its verb last, hence the ".*" there.
func leading(languages ...string) *regexp.Regexp {
	return regexp.MustCompile(`^((yes|ok|sim|oui|si|ja|permanently) )?(` + strings.Join(languages, "|") + `)( |$)`)
}

var (
	// finalPayWords leave no doubt, even on a link.
	finalPayWords = leading(
		`pay now|pay \d+|(place|submit|confirm|complete|finish) (\w+ )?(order|purchase|payment|booking|transfer|bid)|(confirm|agree|book|order) (and )?pay|buy (now )?with 1 click`,
		`pagar agora|(finalizar|confirmar|concluir|fechar|fazer|efetuar) (\w+ )?(compra|pedido|pagamento|reserva|transferencia)`,
		`payer maintenant|(passer|valider|confirmer|finaliser) (\w+ )?(commande|paiement|achat|virement)|(valider|confirmer) et payer`,
		`pagar ahora|(realizar|confirmar|tramitar|completar) (\w+ )?(compra|pedido|pago)`,
		`.*(zahlungs|kosten)pflichtig|jetzt (be)?zahlen|(bestellung|kauf|zahlung) (abschicken|absenden|abschlie(ss|ß)en|bestatigen|aufgeben)`)
	payWords = leading(
		`pay|buy|purchase|donate|check ?out|order$|(pre ?)?order (now|it|again|for)|book now|(make|send) (a )?(payment|transfer)|send money|transfer (now|money|funds|\d+)|`+
			`(proceed|continue|go) to (secure )?(check ?out|payment)|(secure|express|guest) check ?out|(subscribe|upgrade|renew) (now )?for \d+|payment$`,
		`pagar|pague|comprar|compre|doar|encomendar|transferir|pagamento$|ir para (o )?pagamento`,
		`payer|payez|acheter|achetez|commander|commandez|faire un don|paiement$|proceder au paiement`,
		`donar|pago$`,
		`(\w+ ){0,3}(kaufen|bestellen|(be)?zahlen|spenden|uberweisen)$|zur kasse`)
	notPaying    = anywhere(`check ?out (date|time|day|our|the|this|these|more|my)`)
	checkoutPath = regexp.MustCompile(`^(\w+ )?(check ?out|payments?|pay|pagamento|paiement|pago|kasse|zahlung|bezahlen)( \w+)?$`)
	confirmWords = leading(`confirm|complete|finish|submit`, `confirmar|concluir|finalizar`, `confirmer|valider|terminer`, `completar`, `bestatigen|abschlie(ss|ß)en`)

	deleteWords = leading(
		`delete|erase|destroy|trash|move to (the )?(trash|bin)|empty (the )?(trash|bin)|(close|deactivate|terminate|remove) (\w+ )?account|cancel (\w+ )?(account|subscription|order|booking)`,
		`excluir|exclua|apagar|apague|deletar|eliminar|(encerrar|cancelar) (\w+ )?(conta|assinatura|pedido)`,
		`supprimer|supprimez|effacer|resilier|vider la corbeille`,
		`borrar|suprimir|cerrar (\w+ )?cuenta`,
		`(\w+ ){0,4}(loschen|kundigen)$|loschen`)
	deleteMention = anywhere(`delete[sd]?|erase[sd]?|permanently`, `excluir|excluid[oa]s?|apagar|eliminar`, `supprime[rz]?`, `borrar`, `loschen|geloscht`)
	payMention    = anywhere(`pay|charged?|purchase|place (\w+ )?order`, `pagar|pagamento|compra`, `payer|paiement`, `pago`, `(be)?zahlen|kaufen`)
	deletePath    = regexp.MustCompile(`^(delete|destroy|excluir|apagar|supprimer|eliminar|borrar|loschen|loeschen)( \w+)?$`)
	removeWords   = leading(`remove|discard`, `remover|descartar`, `retirer|enlever`, `quitar`, `(\w+ ){0,4}(entfernen|verwerfen)$`)
	// passingThings are removed without loss.
	passingThings = anywhere(`filters?|search|query|selection|cart|basket|bag|comparison`, `filtros?|busca|pesquisa|carrinho`,
		`filtres?|recherche|panier`, `busqueda|carrito|cesta`, `suche|auswahl|warenkorb`)

	publishWords = leading(`publish|post$|post (now|it|comment|reply|review|message|your|a|to)|tweet$|re(post|tweet)|share now|(submit|add|leave) (\w+ )?(comment|review|reply|post)`,
		`publicar|postar`, `publier|poster$`, `(\w+ ){0,2}(veroffentlichen|posten)$`)
	sendWords    = leading(`send|reply|comment$`, `enviar|envie|mandar|responder|comentar`, `envoyer|envoyez|repondre|commenter`, `(\w+ ){0,2}((ab|ver)?senden|abschicken|antworten|kommentieren)$`)
	messageWords = anywhere(`message|msg|reply|chat|tweet|compose|subject|recipients?|invit(e|ation)|(a|your) comment`, `mensagem|assunto|destinatario|convite`, `destinataire`, `mensaje|asunto`, `nachricht|betreff|empfanger`)

	passwordWords = anywhere(`pass ?(word|wd|code|phrase)|pwd|pin|otp`, `senha|palavra passe`, `mot de passe`, `contrasena`, `passwort|kennwort`)
	cardWords     = anywhere(`cvv ?2?|cvc ?2?|csc|(card|cc) ?(number|num|no)|(credit|debit) ?card$|security code|card verification (code|value)`,
		`numero do cartao|cartao de credito$|codigo de seguranca`, `numero de (la )?carte|cryptogramme`, `numero de (la )?tarjeta|codigo de seguridad`, `(kredit)?karten(pruf)?nummer|sicherheitscode`)
	otherCards = anywhere(`library|loyalty|member(ship)?|rewards?|id|identity`, `fidelidade`, `fidelite|identite`)
	cardFrame  = anywhere(`card (number|details|payment|data|form)|credit card|cvc|cvv|payment (input|frame|form|details)`,
		`(numero|dados) do cartao`, `numero de carte|carte bancaire`, `numero de (la )?tarjeta`, `kreditkarte|kartennummer`)

	searchWords = anywhere(`search|find|query|q|filter`, `buscar?|pesquisar?|procurar`, `recherche[rz]?`, `busqueda`, `suchen?`)
	// harmlessWords name the buttons of a form that do not send it.
	harmlessWords = leading(`cancel|back|close|show|hide|toggle|help|edit|change|clear|reset|forgot|what|learn|more|menu`,
		`cancelar|voltar|fechar|mostrar|ocultar|ajuda|editar|esqueci`, `annuler|retour|fermer|afficher|masquer|aide|modifier`,
		`volver|cerrar|ayuda`, `abbrechen|zuruck|schlie(ss|ß)en|(\w+ )?(anzeigen|verbergen)|hilfe`)
)
