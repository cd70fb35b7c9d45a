// Package card recognises the numbers of payment cards.
package card

import (
	"regexp"
	"strings"
)

var cardNumber = regexp.MustCompile(`^([245]\d{15}|3[47]\d{13}|6\d{15})$`)

// IsNumber applies Luhn's check to what has the length and the first digit of a card's number.
func IsNumber(value string) bool {
	digits := strings.NewReplacer(" ", "", "-", "").Replace(value)
	if !cardNumber.MatchString(digits) {
		return false
	}
	sum := 0
	for i, digit := range []byte(digits) {
		if (len(digits)-i)%2 == 0 {
			digit = "0246813579"[digit-'0']
		}
		sum += int(digit - '0')
	}
	return sum%10 == 0
}
