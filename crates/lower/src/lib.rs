//! Internal to hlslc, with no stable interface: from the high-level module to DXIL.
