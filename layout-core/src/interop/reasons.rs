// Why another library cannot hold a layout.

reasons! {
    interop:
    SwizzledArray "an array has strides, and no strides give a swizzle's offsets; copy to a plain tensor first"
    NoSingleStride "the leaves do not coalesce, so no one stride steps through them; `flatten` gives each an axis"
}
