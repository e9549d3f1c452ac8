// Package e2e tests the built product: the page in Chromium, and the programs as they are installed.
package e2e
