# Checks the syntax of a Julia source, and prints what `inspection.rs` describes. None of it is run.
module Golfcheck

using Base.Meta: isexpr

include("statements.jl")

"The names by which a program reads or prints."
const SIGNS = [:print, :println, :show, :display, :readline, :readlines, :read, :eachline, :stdin, :ARGS]

struct Definition
    "The number of its statement."
    index::Int
    "Nothing, if the function has no name."
    name::Any
    "Nothing, if they are not written, as in `sum∘digits`."
    parameters::Any
    body::Any
end

"The last statement of a block, or any other code itself."
last_of(code) = isexpr(code, :block) && !isempty(code.args) ? last_of(code.args[end]) : code

"A signature without its `where` and the type of its result."
bare(head) = isexpr(head, :where) || isexpr(head, :(::), 2) && isexpr(head.args[1], :call) ? bare(head.args[1]) : head

function is_built_in(code)
    isexpr(code, :call) && code.args[1] === :∘ && return true
    isexpr(code, :.) && code.args[end] isa QuoteNode && return code.args[1] in (:Base, :Iterators)
    return code isa Symbol && isdefined(Base, code) && getfield(Base, code) isa Union{Function,Type}
end

function definition(index, code)
    if isexpr(code, (:(=), :function), 2) && isexpr(bare(code.args[1]), :call)
        head = bare(code.args[1])
        return Definition(index, head.args[1], head.args[2:end], code.args[2])
    elseif isexpr(code, (:->, :function), 2)
        head = bare(code.args[1])
        return Definition(index, nothing, isexpr(head, :tuple) ? head.args : Any[head], code.args[2])
    elseif isexpr(code, :(=)) && code.args[1] isa Symbol
        value = definition(index, code.args[2])
        # Another name for one of Julia's own functions only serves the entry.
        is_own = value !== nothing && (value.parameters !== nothing || isexpr(value.body, :call))
        return is_own ? Definition(index, code.args[1], value.parameters, value.body) : nothing
    end
    return is_built_in(code) ? Definition(index, nothing, nothing, code) : nothing
end

mentions(code, name) = code == name || code isa Expr && any(part -> mentions(part, name), code.args) ||
    code isa Symbol && name isa Symbol && string(code) in (".$name", "$name=")

function mentions(user::Definition, name)
    return mentions(user.body, name) || any(part -> mentions(part, name), something(user.parameters, ()))
end

"The declared function; or else the last with no name, or the last that no other one uses."
function choose(definitions, declared)
    is_helper(one) = any(other -> other.name != one.name && mentions(other, one.name), definitions)
    is_declared(one) = one.name == Symbol(declared)
    is_bare(one) = one.name === nothing
    tests = isempty(declared) ? [is_bare, !is_helper, Returns(true)] : [is_declared]
    for test in tests
        index = findlast(test, definitions)
        index === nothing || return definitions[index]
    end
end

"Whether a statement after the function does nothing but prepare for it."
function only_prepares(code, name)
    definition(0, code) !== nothing || isexpr(code, (:using, :import)) ||
        isexpr(code, (:(=), :const)) && !any(sign -> mentions(code, sign), [name; SIGNS])
end

"The least and the most arguments that a function takes."
function counts(one)
    positional = filter(part -> !isexpr(part, :parameters), one.parameters)
    least = count(part -> !isexpr(part, (:kw, :(=), :...)), positional)
    return least, any(part -> isexpr(part, :...), positional) ? typemax(Int) : length(positional)
end

function print_links(methods)
    any(one -> one.parameters === nothing, methods) && return
    least, most = minimum(first ∘ counts, methods), maximum(last ∘ counts, methods)
    println("link ", least, most == typemax(Int) ? "" : " $most")
    body = last_of(methods[end].body)
    isexpr(body, :->) && print_links([definition(0, body)])
end

function check_syntax(path, code)
    isexpr(code, (:error, :incomplete)) || return
    # From 1.10, the message has the place on its second line and the cause after a mark.
    message = code.args[1] isa String ? code.args[1] : sprint(showerror, code.args[1])
    found = match(r"\.jl:(\d+:\d+).*?(?:╙|┘) ── ([^\n]*)"s, message)
    println(stderr, found === nothing ? message : "$path:$(found[1]): $(found[2])")
    exit(1)
end

function inspect(path, declared, sought)
    all_statements = statements(path)
    foreach(code -> check_syntax(path, code), all_statements)
    definitions = Definition[]
    for (index, code) in enumerate(all_statements)
        one = definition(index, code)
        one === nothing || push!(definitions, one)
    end
    chosen = sought == "program" ? nothing : choose(definitions, declared)
    is_function = chosen !== nothing &&
        (sought == "function" || all(code -> only_prepares(code, chosen.name), all_statements[chosen.index+1:end]))
    is_function || return println("program")
    println("function\nplace ", chosen.index)
    print_links(chosen.name === nothing ? [chosen] : filter(one -> one.name == chosen.name, definitions))
end

inspect(ARGS[1], split(ARGS[2], '='; limit = 2)[2], split(ARGS[3], '=')[2])

end
