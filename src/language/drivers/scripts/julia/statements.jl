"The statements of a source, with a statement for each part of a line such as `a;b`."
function statements(path)
    found = Any[]
    add_statements!(found, Meta.parseall(read(path, String); filename = path))
    return found
end

function add_statements!(found, code)
    if Meta.isexpr(code, :toplevel)
        for statement in code.args
            add_statements!(found, statement)
        end
    elseif !(code isa LineNumberNode)
        push!(found, code)
    end
end
