//! Internal to hlslc, with no stable interface: the parser and syntax tree.
