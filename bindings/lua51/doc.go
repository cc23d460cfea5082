// Package lua51 runs Lua 5.1 on gopher-lua's virtual machine, with mistakes contained.
//
// gopher-lua's own compiler and libraries give wrong answers for ordinary programs, and some of
// them cannot be interrupted. This package generates the bytecode itself and brings its own library.
// So load code only with Compile, and enter it only with VM.Call: LState.DoString and LState.PCall
// bring the faults back. A host function may use LState.Call on the state it was given.
//
// A VM belongs to one goroutine at a time. A Chunk and a Coverage may be shared by any number.
//
// This package is not offered to other programs.
package lua51
