package workflow

import "regexp"

var control = regexp.MustCompile(`\[\d+\] [\w-]+ "([^"\n]*)"`)
