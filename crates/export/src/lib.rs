//! Internal to hlslc, with no stable interface: the high-level module as LLVM IR.
