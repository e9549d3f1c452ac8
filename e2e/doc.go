// Package e2e tests the built product: the page in Chromium, and the programs as they are installed.
//
// The tests share one browser. Each has a browser context of its own, and so its own storage and history.
// The slow ones run only under MOTIONLAB_TEST_ALL=1.
package e2e
