//! The operations that take a layout first and give a layout. `Layout` and `DynLayout` both have
//! each as a method, with a `try_` twin.

/// Calls `$define!` with rows of `method try_method = operation(operands)`.
macro_rules! with_layout_methods {
    ($define:ident) => {
        $define! {
            get try_get = get(path: Path);
            select try_select = select(indices: Indices);
            take try_take = take(begin: Begin, end: End);
            group try_group = group(begin: Begin, end: End);
            flatten try_flatten = flatten();
            append try_append = append(mode: M);
            prepend try_prepend = prepend(mode: M);
            replace try_replace = replace(mode: M, index: Index);
            coalesce try_coalesce = coalesce();
            coalesce_by try_coalesce_by = coalesce(profile: Profile);
            filter try_filter = filter();
            filter_zeros try_filter_zeros = filter_zeros();
            make_layout_like try_make_layout_like = make_layout_like();
            compose try_compose = composition(tiler: T);
            composition try_composition = composition(tiler: T);
            complement try_complement = complement(target: Target);
            logical_divide try_logical_divide = logical_divide(tiler: T);
            zipped_divide try_zipped_divide = zipped_divide(tiler: T);
            tiled_divide try_tiled_divide = tiled_divide(tiler: T);
            flat_divide try_flat_divide = flat_divide(tiler: T);
            logical_product try_logical_product = logical_product(tiler: T);
            zipped_product try_zipped_product = zipped_product(tiler: T);
            tiled_product try_tiled_product = tiled_product(tiler: T);
            flat_product try_flat_product = flat_product(tiler: T);
            blocked_product try_blocked_product = blocked_product(tiler: T);
            raked_product try_raked_product = raked_product(tiler: T);
            tile_to_shape try_tile_to_shape = tile_to_shape(shape: S);
            tile_to_shape_by try_tile_to_shape_by = tile_to_shape(shape: S, order: Order);
            left_inverse try_left_inverse = left_inverse();
            right_inverse try_right_inverse = right_inverse();
            max_common_layout try_max_common_layout = max_common_layout(other: B);
            upcast try_upcast = upcast(factor: N);
            downcast try_downcast = downcast(factor: N);
            with_origin try_with_origin = with_origin(origin: Origin);
            tile_layout try_tile_layout = tile_layout(extent: Extent, start: Start);
            batched try_batched = batched(n: N, batch_stride: Stride);
        }
    };
}
pub(crate) use with_layout_methods;
