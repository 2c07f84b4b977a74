package main

import (
	"bufio"
	"fmt"
	"os"
)

var board [52][52]int

func sink(y, x int) int {
	if board[y][x] == 0 {
		return 0
	}
	board[y][x] = 0
	for d := 0; d < 9; d++ {
		sink(y+d/3-1, x+d%3-1)
	}
	return 1
}

func main() {
	in := bufio.NewReader(os.Stdin)
	for {
		var w, h, count int
		fmt.Fscan(in, &w, &h)
		if w == 0 {
			return
		}
		for i := 0; i < w*h; i++ {
			fmt.Fscan(in, &board[i/w+1][i%w+1])
		}
		for i := 0; i < w*h; i++ {
			count += sink(i/w+1, i%w+1)
		}
		fmt.Println(count)
	}
}
