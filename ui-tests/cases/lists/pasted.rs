use layout_dsl::layout;

fn main() {
    layout!((?,128):(?{div=8},1));
    layout!(!cute.layout<"(?,64):(1,?)">);
    layout!(cute::Layout<cute::tuple<int, cute::_8>>);
    layout!(cute.size(matrix, mode=0));
    layout!(tensor<ptr<f16, gmem, align<16>> o (128,64):(64,1)>);
    layout!(tAgA: (_4,_8):(_8,_1));
    layout!((4,8):(8,1) # rows);
    layout!((4,8):(8,1) o (2,2) o 2:1);
}
