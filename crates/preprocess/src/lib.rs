//! Internal to hlslc, with no stable interface: the lexer and preprocessor.
