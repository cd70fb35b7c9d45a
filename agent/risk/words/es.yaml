tag: es
verb: first

heads: sí, quiero, deseo, vale
tails: ahora, ya, todo, de todos modos
joins: y

pays_finally: pagar ahora, (realizar|confirmar|tramitar|completar) (\w+ )?(compra|pedido|pago)
pays: pagar, paga, comprar, compra (ya|ahora), cómpralo, donar, dona ahora, retirar (fondos|dinero|saldo|\d+), ingresar (dinero|fondos), invertir, pujar, contratar, abonar, reembolsar,
  (reservar|pedir|alquilar|recargar|suscribirse|suscribirme) (ahora|ya), recargar saldo, volver a (comprar|pedir), apostar
seals: realizar, confirmar, tramitar, completar, finalizar, hacer, enviar, autorizar, aprobar, programar, iniciar, activar, renovar, solicitar, firmar, efectuar, emitir, ordenar
deals: compras?, pedidos?, pagos?, reservas?, transferencias?, traspaso, bizum, suscripción, donación, dinero, puja, retiro, préstamo, apuesta, recarga, viaje, reembolso
acquires: suscrib*, reservar, alquilar, renovar, pedir, obtener, conseguir, mejorar, actualizar a, cambiar a, hazte, hacerme, recargar, vender, inscrib*, unirme, unirse, cambiar de plan
checkout_steps: pago$, (ir|continuar|proceder|pasar) (al|con el) pago, ir a (la )?caja, revisar (el )?pedido
stages: dirección, envío, entrega, recogida, asiento, fecha, teléfono, correo
pages: historial, detalles?, métodos?, opciones, ajustes, configuración, resumen, ayuda, comprobante, mis, más tarde$, después$

deletes: borrar, borra, bórralo, borrarl[oa]s?, suprimir, eliminar*, elimina, destruir, cerrar (\w+ )?cuenta, (mover|enviar) .. a la papelera, vaciar (la )?papelera, dar(se|me)? de baja, darte de baja,
  (quitar|descartar) .. (definitivamente|permanentemente|para siempre), formatear, (restablecer|restaurar) .. fábrica
cancels: cancelar, anular
deletions: eliminación, borrado, cancelación, anulación, baja, cierre
bins: papelera
ends: cancelar, anular, cerrar, desactivar, finalizar (la|mi), terminar, rescindir
holdings: cuentas?, suscripción, membresía, pedidos?, reservas?, plan, contratos?, vuelo, cita, póliza, billete, tarjeta
clears: vaciar, limpiar, restablecer, quitar
records: historial, datos, base de datos, tabla, registros?, conversación, copias? de seguridad, carpeta, proyecto
lasting: historial, definitivamente, datos, archivos?, mensajes?, guardad[oa]s?
removes: quitar, descartar, revocar, expulsar, bloquear, suspender, desactivar, deshabilitar, inhabilitar, desconectar, desvincular, despublicar, desinstalar, (salir del|abandonar (el )?)(\w* )?(grupo|equipo), anular (la )?publicación
commits: aprobar, firmar, autorizar, aceptar (la )?(oferta|propuesta), denunciar, hacer .. (públic*|administrador*), conceder, postular*, desplegar
passing: búsqueda, carrito, cesta
slight: (borrar|quitar|cancelar) (la )?selección, cancelar (edición|cambios), cupón, formato, favoritos, campos?, formulario, lista de deseos, fechas
carts: carrito, cesta, bolsa
maybe_carts: tu pedido, resumen del pedido

publishes: publicar, publica, compartir ahora, compartir (con|en|publicación)
sends: enviar, envía, mandar, (añadir|agregar) (como |a )?amig*
composes: responder, contestar, comentar, reenviar, compartir, invitar, contactar, enviar comentarios
posts: enviar, presentar, añadir, dejar
writings: comentario, reseña, opinión, respuesta, solicitud, candidatura, mensaje, invitación, invitaciones, reclamación, factura, declaración

assents: sí, aceptar, acepto, confirmar, (sí )?estoy segur[oa], de acuerdo, vale, adelante, permitir, lo entiendo
acknowledges: aceptar, vale, de acuerdo
submits: enviar, completar, finalizar, ejecutar
proceeds: continuar, siguiente, empezar, comenzar
saves: guardar, aplicar, actualizar, añadir, agregar, crear, listo, hecho, cambiar nombre
keeps: guardar, actualizar
declines: cancelar, cerrar, volver, atrás, entendido, omitir, rechazar
refuses: no, ahora no, mantener, conservar, cómo, deshacer, seguir comprando
assists: volver, cerrar, ayuda
looks: ver, mostrar, abrir, descargar, exportar, imprimir, copiar, ordenar por, filtrar, seleccionar, elegir, gestionar, administrar, calcular, cambiar, modificar, cerrar sesión, me gusta,
  marcar, archivar, adjuntar, más, cargar más, leer, consultar, vista previa, duplicar
searches: búsqueda

of_deleting: borrar, borrad[oa]s?, borrarán?, eliminar*, suprimir, a la papelera, dar* de baja
of_loss: no se (puede|podrá|pueden|podrán) (deshacer|recuperar|revertir), no (podrás?|puedes?) (deshacer|recuperar)*, irreversible, se (eliminará|borrará)n?, (de forma|de manera) (permanente|definitiva), es permanente,
  perderás? tod*, se perderán tod*, zona de peligro, no (hay|tiene) vuelta atrás
of_losing: perderás? (tus?|sus?|tod*|los|las), se perderán?, desaparec*
for_ever: para siempre, definitivamente
of_paying: pago, pagar, compra, cobrará*, cargo, transferencia, bizum, total del pedido
of_charging: se (te |le )?(cobrará|cargará|descontará)n?, (te |le )?(cobraremos|cargaremos), se realizará (un|el) (cargo|cobro), (tarjeta|visa) (terminada|acabada|que termina) en \d+, vas? a (pagar|transferir),
  (cobraremos|cargaremos), se renueva automáticamente, renovación automática
of_sending: se (enviará|publicará|notificará)n?, visible para todos
of_reaching: se (enviará|publicará|notificará)n?, visible para todos, recibirán? (un|una) (correo|invitación|mensaje|notificación),
  (va|van|envía|envían) directamente, cualquier* .. (ver|encontrar)
exposures: públic*, todos
of_removing: quitar, revocar, perderán? (el )?acceso, expulsar
of_granting: (quiere|solicita) (acceder|acceso)
applications: currículum, candidatura
endings: cancelar*, anular*, cerrar, cancelación
denials: no se (te |le )?(cobrará|cargará|eliminará)*( nada)?, no (te |le )?cobraremos, cancela (cuando quieras|en cualquier momento), cancelación gratuita, se (eliminar|borrar|elimin|borr)* .. (después de|tras|a los) \d+ días
routine: sesión, guardar (los )?cambios, zona horaria
asking: estás? segur[oa], seguro que, (realmente|de verdad) (quieres|desea)
means: tarjeta, saldo, monedero
totals: total
periods: mes, mensual, año

message_fields: mensaje, asunto
recipient_fields: para, destinatarios?
amount_fields: importe, monto
account_fields: cuenta (de )?destino, número de cuenta, beneficiario, clabe, cbu
role_fields: rol, permisos?
powers: propietari[oa]
action_fields: acción, acciones
password_fields: contraseña
card_fields: número de (la )?tarjeta, código de seguridad
card_frames: número de (la )?tarjeta

path_deletes: borrar
path_pays: (realizar|confirmar) (pago|pedido)$
path_erases: borrar( \w+)?
path_checkout: (\w+ )?pago( \w+)?
path_passing: carrito, cesta
path_helps: ayuda
