//! Internal to hlslc, with no stable interface: LLVM 3.7 IR, its text and its bitcode.
