package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

var (
	m, year      int
	height, seen [90000]int
)

// melt melts a whole piece. A cell seen this year was ice when the year began.
func melt(cell int) {
	seen[cell] = year
	for _, near := range [4]int{cell - m, cell - 1, cell + 1, cell + m} {
		if seen[near] == year {
			continue
		}
		if height[near] > 0 {
			melt(near)
		} else {
			height[cell]--
		}
	}
}

func main() {
	in := bufio.NewScanner(os.Stdin)
	in.Split(bufio.ScanWords)
	next := func() int {
		in.Scan()
		value, _ := strconv.Atoi(in.Text())
		return value
	}
	n := next()
	m = next()
	for cell := 0; cell < n*m; cell++ {
		height[cell] = next()
	}
	for year = 1; ; year++ {
		pieces := 0
		for cell := 0; cell < n*m; cell++ {
			if height[cell] > 0 && seen[cell] != year {
				melt(cell)
				pieces++
			}
		}
		if pieces == 0 {
			fmt.Println(0)
			return
		}
		if pieces > 1 {
			fmt.Println(year - 1)
			return
		}
	}
}
