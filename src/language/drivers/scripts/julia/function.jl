# Calls a Julia function entry once a request; `protocol.rs` describes the protocol.
#
# Golfers redefine operators in `Main`, which is possible only while nothing there has used them.
module Golfcheck

# Compiling the driver well would take longer than running it.
Base.Experimental.@compiler_options optimize = 0 infer = false
@nospecialize

include("statements.jl")
include("values.jl")

function quit(message)
    println(stderr, message)
    exit(1)
end

function receive(requests)
    length = read(requests, 4)
    sizeof(length) == 4 || exit(0)
    # The top bit is a flag.
    return read(requests, Int(length[1]) | Int(length[2]) << 8 | Int(length[3]) << 16 | Int(length[4] & 0x7f) << 24)
end

"Runs the source, and gives the function with this name or else the value of the statement at `place`."
function load(path, name, place)
    found = nothing
    for (index, statement) in enumerate(statements(path))
        value = Core.eval(Main, statement)
        string(index) == place && (found = value)
    end
    if !isempty(name)
        Base.invokelatest(isdefined, Main, Symbol(name)) || quit("no function `$name` is defined")
        return Core.eval(Main, Symbol(name))
    end
    return found === nothing ? quit("the source defines no function") : found
end

"The value of a literal. A plain list is built here, because `eval` takes far longer."
function evaluate(literal)
    literal isa Expr || return literal === :nothing ? nothing : literal
    literal.head === :ref && literal.args[1] === :Any && return evaluate_all(literal.args[2:end])
    literal.head === :vect || return Core.eval(Golfcheck, literal)
    items = evaluate_all(literal.args)
    kind = isempty(items) ? Any : typeof(items[1])
    for item in items
        kind = promote_type(kind, typeof(item))
    end
    return convert(Vector{kind}, items)
end

function evaluate_all(literals)
    values = Any[]
    for literal in literals
        push!(values, evaluate(literal))
    end
    return values
end

function answer(entry, calls, setup)
    if setup["answer"] == "terms"
        terms = applicable(iterate, entry) ? entry : entry()
        return terms === nothing ? nothing : Iterators.take(terms, calls[1][1])
    end
    value = entry
    for arguments in calls
        value = value(arguments...)
    end
    return setup["answer"] == "argument" ? vcat(calls...)[parse(Int, setup["argument"])+1] : value
end

function serve(entry, requests, marker, setup)
    limit = parse(Int, setup["limit"])
    while true
        calls = evaluate(Meta.parse(String(receive(requests))))
        reply, framed = IOBuffer(), IOBuffer()
        write_tagged(reply, answer(entry, calls, setup), limit, 0)
        write(framed, marker)
        write(framed, htol(UInt32(position(reply))))
        write(framed, take!(reply))
        Libc.flush_cstdio()
        write(stderr, marker)
        write(stdout, take!(framed))
        flush(stdout)
    end
end

function main(path)
    requests = fdio(3)
    fields = split(String(receive(requests)), "\xff"; keepempty = false)
    setup = Dict{String,String}()
    for field in fields[2:end]
        name, value = split(field, '='; limit = 2)
        setup[name] = value
    end
    try
        entry = load(path, setup["function"], setup["place"])
        Base.invokelatest(serve, entry, requests, String(fields[1]), setup)
    catch error
        # The methods that come closest take longer to find than most entries take to run.
        error isa MethodError && quit("MethodError: no method matching $(error.f)$(map(typeof, error.args))")
        quit(Base.invokelatest(sprint, showerror, error))
    end
end

main(popfirst!(ARGS))

end
