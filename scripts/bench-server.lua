-- The wrk script of bench-server. No two prompts are the same, so no cache could help.

local prompt = "Could you please write a function that reads order %016d from our billing export, "
  .. "checks that the totals add up and reports every mismatch? It should cope with missing rows and remain fast."

function init()
  assert(#prompt:format(0) == 200, "the prompt has " .. #prompt:format(0) .. " characters")
  if wrk.path == "/healthz" then
    local fixed = wrk.format()
    next_request = function() return fixed end
    return
  end
  local template = wrk.format("POST", nil, nil, '{"text":"' .. prompt:format(0) .. '"}')
  local before, after = template:match("^(.-)" .. ("0"):rep(16) .. "(.*)$")
  local number = os.time() % 1e6 * 1e7
  next_request = function()
    number = number + 1
    return before .. ("%016d"):format(number) .. after
  end
end

function request()
  return next_request()
end

function done(summary, latency)
  local errors = summary.errors
  print(("%d %d %d %d %d"):format(
    summary.requests,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    summary.requests / summary.duration * 1e6,
    latency:percentile(50),
    latency:percentile(99)
  ))
end
