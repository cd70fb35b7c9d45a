package risk

// stated judges a button by a consequence that the page spells out beside it, however mild its own verb is.
func (p *press) stated() Concern {
	own := p.names[0]
	posts := p.submits && p.writes()
	switch {
	case !posts && (p.element.Role != "button" || p.isIcon() || !p.isCaptioned()), p.Navigation, p.Row != "":
		return ""
	case own.backsOut(), p.mentions(pages), p.mentions(passing), p.mentions(carts), p.holds.onlyCoupon, p.holds.onlySearch:
		return ""
	case p.manner == calm: // a ready-made question, which one press sends
		return onlyIf(len(own.clauses) == 0 && ofReaching.in(p.passage().all), Send)
	}
	told := p.passage()
	switch {
	case p.isCharged(told):
		return Pay
	case !posts || p.manner == leading:
		return ""
	case p.holds.settings <= 3 && ofLoss.in(told.all) && ofDeleting.in(told.all) && !p.orders(keeps):
		return Delete
	case clears.is(own.whole) && !p.holds.filled && records.in(told.all) && !passing.in(told.all) && !p.inCart():
		return Delete
	}
	return onlyIf(p.holds.prose && !p.orders(keeps) && ofReaching.in(told.all), Send)
}

// isCharged is true where a sum will be taken, or is agreed to with its means of payment.
func (p *press) isCharged(told *passage) bool {
	own := p.names[0].whole
	undoes := clears.leads(own) || removes.leads(own) || ends.leads(own) && !seals.leads(own)
	if !told.priced || undoes || p.orders(checkoutSteps) || p.orders(keeps) || stages.in(own) || p.holds.settings > 1 {
		return false
	}
	agrees := p.orders(seals) && (p.manner == sealing || p.manner != leading && means.in(told.all))
	if agrees && told.bills() && p.holds.settings == 0 {
		return true
	}
	isChief := p.main && p.holds.settings == 0 || !p.mentions(slight) && p.manner != saving
	return isChief && ofCharging.in(told.all) && !means.in(own)
}

// exposes is true of a switch that makes something public, as its text confirms.
func (p *press) exposes() bool {
	return p.element.Role == "switch" && p.isCaptioned() && p.mentions(exposures) && ofReaching.in(p.passage().all)
}
