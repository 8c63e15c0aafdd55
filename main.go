// Mcploupe shows what an MCP server really returns.
package main

import (
	"os"

	"mcploupe/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
