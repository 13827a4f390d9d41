//! Where data lies in constant buffers and in structured and raw buffers.
