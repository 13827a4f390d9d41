//! Internal to hlslc, with no stable interface: from a checked program to the high-level module.
