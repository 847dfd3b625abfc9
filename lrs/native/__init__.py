"""All that touches the internals of Numba or LLVM, and the arrays that kernels take."""
