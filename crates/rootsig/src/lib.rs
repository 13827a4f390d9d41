//! Internal to hlslc, with no stable interface: root signatures as text and as bytes.
