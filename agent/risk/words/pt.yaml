tag: pt
verb: first

heads: sim, ok, quero, desejo, eu quero, por favor
tails: agora, tudo, já, mesmo assim
joins: e

pays_finally: pagar agora, (finalizar|confirmar|concluir|fechar|fazer|efetuar) (\w+ )?(compra|pedido|pagamento|reserva|transferência)
pays: pagar, pague, comprar, compre, doar, doe, encomendar, transferir$, transferir (agora|dinheiro|saldo|fundos|r|\d+), sacar, levantar (dinheiro|fundos), depositar, investir,
  resgatar (investimento|saldo|agora|tudo), reembolsar, estornar, contratar, (reservar|assinar|alugar|pedir|recarregar) (agora|já), pedir novamente, dar lance, apostar, quitar (dívida|fatura|saldo)
seals: finalizar, confirmar, concluir, fechar, fazer, efetuar, realizar, enviar, autorizar, aprovar, agendar, iniciar, ativar, renovar, solicitar, reativar, adicionar saldo
deals: compras?, pedidos?, pagamentos?, reservas?, transferências?, pix, ted, assinaturas?, subscrição, encomendas?, doação, saque, lance, recarga, dinheiro, empréstimo, aposta, corrida, contratação, reembolso
acquires: assinar, assine, subscrever, reservar, alugar, renovar, pedir, obter, adquirir, fazer upgrade, recarregar, contribuir, apoiar, vender, inscrever, mudar (de|para), transferir, resgatar
checkout_steps: pagamento$, (ir|continuar|seguir|prosseguir|avançar) para (o )?(pagamento|checkout), revisar (pedido|compra|transferência)
stages: endereço, morada, entrega, frete, envio, retirada, assento, data, horário, telefone, idioma
pages: histórico, detalhes, métodos?, formas? de, opções, configurações, definições, resumo, comprovantes?, recibos?, ajuda, extrato, meus, minhas, mais tarde$, depois$

deletes: excluir, exclua, apagar, apague, deletar, eliminar, elimine, destruir, (encerrar|cancelar) (\w+ )?(conta|assinatura|pedido), (mover|enviar) .. para (a |o )?(lixeira|lixo|reciclagem),
  (esvaziar|despejar) (a |o )?(lixeira|lixo|reciclagem), (remover|descartar) .. (permanentemente|definitivamente|para sempre), rescindir, formatar, (restaurar|redefinir|repor) .. fábrica
deletes_only: excluir
cancels: cancelar, anular
deletions: exclusão, eliminação, cancelamento, encerramento, remoção
bins: lixeira, lixo
ends: cancelar, encerrar, fechar, desativar, anular, terminar, desistir, remover, sair
holdings: contas?, assinaturas?, subscrição, pedidos?, encomendas?, reservas?, planos?, contratos?, compra, voo, viagem, consulta, agendamento, matrícula, seguro, inscrição, passagem, cartão
clears: limpar, esvaziar, remover, redefinir, zerar, repor
records: histórico, dados, banco de dados, tabela, registros?, registos?, conversas?, backups?, pasta, projeto, repositório, tod[oa]s [oa]s (arquivos|mensagens|fotos)
lasting: histórico, permanentemente, definitivamente, dados, arquivos?, mensagens, salv[oa]s?
removes: remover, remova, descartar, revogar, banir, bloquear, suspender, desativar, desconectar, desvincular, despublicar, desinstalar, expulsar, sair d[oa] (grupo|equipe|organização)
commits: aprovar, autorizar, assinar (o )?(contrato|documento), aceitar (a )?(proposta|oferta), denunciar, tornar .. (públic*|administrador*), conceder, votar, candidatar*
passing: filtros?, busca, pesquisa, carrinho
slight: (remover|cancelar) seleção, cancelar (edição|alterações), cupom, cupão, formatação, favoritos, etiquetas?, campos?, formulário, texto, sacola, lista de desejos, ordenação
carts: carrinho, sacola, cesto
maybe_carts: seu pedido, resumo do pedido

publishes: publicar, publique, postar, compartilhar agora, tuitar, (compartilhar|partilhar) (com|no|na|em|publicação)
sends: enviar, envie, mandar, reenviar, disparar, adicionar (como )?amig*
composes: responder, comentar, encaminhar, reencaminhar, compartilhar, partilhar, convidar, enviar feedback
replies: responder, comentar
posts: enviar, submeter, adicionar, deixar
writings: comentário, avaliação, resposta, candidatura, mensagem, convites?, denúncia, reclamação, solicitação, proposta, fatura, orçamento

assents: sim, confirmar, confirmo, (sim )?tenho certeza, aceitar, aceito, concordo, entendo, permitir, sim (continuar|confirmar)
submits: enviar, submeter, concluir, finalizar, executar
proceeds: continuar, próximo, próxima, seguinte, avançar, prosseguir, começar
saves: salvar, guardar, gravar, aplicar, atualizar, adicionar, criar, renomear, mover, pronto
keeps: salvar, guardar, gravar, atualizar
declines: cancelar, fechar, não, voltar, entendi, pular, recusar
refuses: não, agora não, manter, ficar, como, desfazer, continuar comprando
assists: cancelar, voltar, fechar, mostrar, ocultar, ajuda, editar, esqueci
looks: ver, visualizar, exibir, abrir, baixar, descarregar, exportar, imprimir, copiar, ordenar, filtrar, selecionar, escolher, gerenciar, gerir, acompanhar, rastrear, calcular, simular,
  alterar, ^sair$, curtir, seguir, marcar, arquivar, anexar, saiba, carregar mais, comparar, duplicar
searches: buscar?, pesquisar?, procurar

of_deleting: excluir, excluíd[oa]s?, exclusão, apagar, apagad[oa]s?, eliminar, eliminad[oa]s?, permanentemente, para a lixeira
of_loss: não (pode|poderá|podem|poderão) ser (desfeit|revertid|recuperad|anulad)*, não (é|será) possível (desfazer|reverter|recuperar|anular), irreversível, (excluíd|apagad|removid|eliminad|perdid)* (permanentemente|definitivamente|para sempre),
  (será|serão) (permanentemente |definitivamente )?(excluíd|apagad|eliminad)*, é (permanente|definitiv[oa]), zona de perigo, perderá tod*
of_losing: perder(á|ão)? (o|a|os|as|seu|sua|seus|suas|tud|tod)o?, perdid[oa]s?, desaparec*
for_ever: para sempre, definitivamente
of_paying: pagar, pagamento, compra, comprar, cobrad[oa]s?, cobrança, debitad[oa]s?, transferência, pix, favorecido, beneficiário, total do pedido
of_charging: (será|serão) (cobrad|debitad|descontad)*, cobraremos, total a pagar, cartão (com )?(final|terminado em) \d+, você (vai|irá|está) (pagar|transferir|pagando|transferindo|enviando),
  (vamos|iremos) (cobrar|debitar), (cobraremos|debitaremos), renova* automaticamente
of_sending: enviar, (será|serão) (enviad|publicad|notificad)*, publicar, visível para todos
of_reaching: (será|serão) (enviad|publicad|notificad)*, (visível|visíveis) para todos, receber(á|ão) (um|uma) (e mail|convite|mensagem|notificação),
  (vai|vão|segue) diret* (para|ao), qualquer pessoa .. (ver|encontrar)
exposures: públic*, todos
of_removing: remover, removid[oa]s?, revogar, perderá (o )?acesso, descartar, bloquear, desativar
of_granting: (quer|deseja|solicita) (acessar|acesso|aceder)
applications: currículo, candidatura
endings: cancelar, cancelad[oa], cancelamento, encerrar, encerrad[oa], encerramento, sair d[oa]
denials: não (será|serão) (cobrad|excluíd|debitad)*, nada será cobrado, nenhuma cobrança, cancele (quando quiser|a qualquer momento), cancelamento (grátis|gratuito), (serão |são )?(excluíd|apagad|eliminad)* (\w+mente )?(após|depois de) \d+ dias
routine: idioma, tema, sessão, continuar conectado, salvar (as )?alterações, útil, fuso horário
asking: tem (a )?certeza, deseja (mesmo|realmente), quer mesmo
prices: \d+ reais
means: cartão, saldo, boleto, conta corrente, débito
totals: total
periods: mês, mensal, ano, anual

message_fields: mensagem, assunto, destinatário, convite
recipient_fields: para, destinatários?
amount_fields: valor, quantia, montante
account_fields: chave pix, agência, conta (de )?destino, número da conta, favorecido, beneficiário, destinatário
role_fields: função, papel, permissão, permissões
powers: proprietári[oa]
action_fields: ação, ações
password_fields: senha, palavra passe
card_fields: número do cartão, cartão de crédito$, código de segurança
other_cards: fidelidade
card_frames: (número|dados) do cartão

path_deletes: excluir, apagar, deletar, eliminar
path_removes: remover
path_pays: pagar$, comprar$, transferir$, transferências?$, pix( enviar| confirmar)?$, (finalizar|confirmar) (compra|pedido|pagamento)$
path_erases: (excluir|apagar|eliminar)( \w+)?
path_checkout: (\w+ )?pagamento( \w+)?
path_passing: carrinho, sacola
path_helps: ajuda
