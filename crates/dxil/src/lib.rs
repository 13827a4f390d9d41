//! The DXIL module layer of hlslc: resources, signatures, annotations and metadata.
