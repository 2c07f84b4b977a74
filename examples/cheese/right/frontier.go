package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m int
	fmt.Fscan(in, &n, &m)
	board := make([]int, n*m)
	for cell := range board {
		fmt.Fscan(in, &board[cell])
	}
	// Each hour's flood starts from the cells that melted in the hour before.
	seen := make([]bool, n*m)
	air := []int{0}
	for hours := 0; ; hours++ {
		last := len(air)
		var edge []int
		for i := 0; i < len(air); i++ {
			for _, step := range [4]int{-m, -1, 1, m} {
				near := air[i] + step
				if near < 0 || near >= n*m || seen[near] {
					continue
				}
				seen[near] = true
				if board[near] == 1 {
					edge = append(edge, near)
				} else {
					air = append(air, near)
				}
			}
		}
		if len(edge) == 0 {
			fmt.Println(hours, last)
			return
		}
		air = edge
	}
}
