//! Internal to hlslc, with no stable interface: folding and scalar passes.
