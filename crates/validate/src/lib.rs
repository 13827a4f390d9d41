//! Internal to hlslc, with no stable interface: the rules of DXIL.
