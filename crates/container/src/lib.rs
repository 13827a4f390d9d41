//! Internal to hlslc, with no stable interface: container parts and digests.
