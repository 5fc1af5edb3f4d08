# Writes what a Julia function returned as the tagged value that `returned.rs` describes.

const DEEPEST = 256

"An endless value stops once `out` has more than `limit` bytes."
function write_tagged(out, value, limit, depth)
    if value === nothing || value === missing
        print(out, "null")
    elseif value isa Integer
        print(out, string(value))
    elseif value isa AbstractFloat
        print(out, isinf(value) ? (value > 0 ? "Infinity" : "-Infinity") : string(Float64(value)))
    elseif value isa Union{AbstractString,AbstractChar,Symbol}
        write_text(out, string(value))
    elseif value isa Number || !applicable(iterate, value)
        write_object(out, value)
    elseif depth == DEEPEST
        write_object(out, "a list that holds itself, or is nested too deeply")
    elseif value isa Union{Ref,AbstractArray{<:Any,0}}
        write_tagged(out, value[], limit, depth + 1)
    else
        print(out, tag(value))
        write_items(out, value isa AbstractArray && ndims(value) > 1 ? slices(value) : value, limit, depth)
    end
end

function tag(value)
    value isa AbstractDict && return "#map "
    value isa AbstractSet && return "#set "
    value isa AbstractMatrix && return "#matrix "
    return value isa AbstractVector{UInt8} ? "#u8 " : ""
end

function slices(array)
    parts = Any[]
    for index in axes(array, 1)
        push!(parts, selectdim(array, 1, index))
    end
    return parts
end

function write_items(out, items, limit, depth)
    print(out, '[')
    separator = ""
    for item in items
        print(out, separator)
        write_tagged(out, item, limit, depth + 1)
        separator = ", "
        position(out) > limit && break
    end
    print(out, ']')
end

"How an object shows itself, and its number if it is a fraction or the like."
function write_object(out, value)
    print(out, "#object [")
    write_text(out, string(value))
    if value isa Number && isreal(value)
        print(out, ", ")
        write_tagged(out, isinteger(value) ? BigInt(real(value)) : Float64(real(value)), 0, 0)
    end
    print(out, ']')
end

function write_text(out, text)
    print(out, '"')
    for unit in codeunits(text)
        is_special = unit < 0x20 || unit == UInt8('"') || unit == UInt8('\\')
        is_special ? print(out, "\\u" * string(unit; base = 16, pad = 4)) : write(out, unit)
    end
    print(out, '"')
end
